// Carries one piece of a large file to the server or from it, and says so.

const arriving = new Map();
const answered = new Set();

function asBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

export default async function ({ data, setStateValue }) {
  const { trip, file, size, start } = data;
  if (answered.has(`${trip} ${start}`)) return;
  answered.add(`${trip} ${start}`);
  if (data.piece === undefined) {
    const blob = await logitLab.getFile(file);
    return setStateValue("said", { start, piece: blob ? await asBase64(blob.slice(start, start + data.most)) : "" });
  }
  const piece = Uint8Array.from(atob(data.piece), (character) => character.charCodeAt(0));
  const whole = new Blob([arriving.get(trip) ?? "", piece]);
  arriving.set(trip, whole);
  if (whole.size >= size) await logitLab.putFile(file, whole, true);
  setStateValue("said", { done: whole.size });
}
