// Turns a very long paste into a file. In the box it would reach the server whole, and again with every action.

export default function ({ data, setStateValue }) {
  async function take(event) {
    const text = event.clipboardData.getData("text/plain");
    if (text.length <= data.longest || event.target.ariaLabel !== data.label) return;
    event.preventDefault();
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-"), blob = new Blob([text]);
    if (blob.size <= data.most) await logitLab.putFile(id, blob, true);
    setStateValue("said", { id, size: blob.size });
  }
  document.onpaste = take;
  return () => document.onpaste === take && (document.onpaste = null);
}
