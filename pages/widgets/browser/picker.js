// Chooses a file and keeps it in the browser. The server is told only its name and size, and fetches it if it has room.

let latest;

export default function ({ data, parentElement, setStateValue }) {
  let zone = parentElement.querySelector("label");
  if (!zone) {
    zone = parentElement.appendChild(document.createElement("label"));
    zone.innerHTML = '<input type="file"><span class="button">Choose a file</span><span class="hint"></span>';
  }
  const input = zone.querySelector("input");
  input.accept = data.accept;
  input.ariaLabel = data.label;
  zone.querySelector(".hint").textContent = data.hint;

  async function take(file) {
    if (!file) return;
    const id = (latest = crypto.getRandomValues(new Uint32Array(4)).join("-"));
    if (file.size <= data.most) {
      const content = await file.arrayBuffer().catch(() => "");  // a copy, since the file on disk may change
      await logitLab.putFile(id, new Blob([content]), data.lastingFrom !== null && file.size > data.lastingFrom);
    }
    input.value = "";  // so that the same file can be chosen again once it has been corrected
    if (id === latest) setStateValue("said", { id, name: file.name.toWellFormed?.() ?? file.name, size: file.size });
  }

  input.onchange = () => take(input.files[0]);
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
}
