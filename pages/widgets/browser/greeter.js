// Gives the server the stored work whenever it has none: at the start, and after every lost connection.

let greet, ping, echo, asked, hasBegun = false, wasConnected = true;

new MutationObserver(() => {
  if (isConnected() && !wasConnected) greet();
  wasConnected = isConnected();
}).observe(app, { attributeFilter: ["data-test-connection-state"] });

// Ends once the server has finished a run that began after everything that the user has done so far.
async function catchUp() {
  const sent = Date.now();
  ping(sent);
  do await pause(30);
  while (!(echo >= sent && app.dataset.testScriptState === "notRunning"));
}

export default function ({ data, setStateValue, setTriggerValue }) {
  echo = data.echo;
  ping = (time) => setStateValue("ping", time);
  greet = () => setTriggerValue("hello", { entries: recall(), again: hasBegun });
  if (!data.question) hasBegun = true;
  else if (data.question !== asked) greet();
  asked = data.question;
}
