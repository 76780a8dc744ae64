// Stores the work after each change, and tells the server if it cannot.

const warn = (event) => event.preventDefault();

export default function ({ data, setStateValue }) {
  if (data.forget) {
    removeEventListener("beforeunload", warn);
    return void logitLab.forget();
  }
  if (data.entries) logitLab.remember(data.entries);
  const trouble = logitLab.trouble();
  const hasWork = Object.keys(data.entries ?? {}).length > 1;
  (data.sending || (trouble && hasWork) ? addEventListener : removeEventListener)("beforeunload", warn);
  if (trouble !== data.trouble) setStateValue("said", trouble);
}
