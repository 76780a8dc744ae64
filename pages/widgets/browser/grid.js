// A table of ordinary text boxes. The browser owns it while it is typed in, so no key waits for the server.

const grids = new WeakMap();
const QUIET_MS = 500, RESEND_MS = 3000, SPARE_ROWS = 6;
const isBlank = (row) => row.every((cell) => !cell.trim());
const looksNumeric = (cell) => /^[-+−]?[.,]?\d/.test(cell.trim());

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, label, onclick) {
  return element("button", { type: "button", ariaLabel: label, title: label, onclick }, text);
}

class Grid {
  rows = []; // the names first
  sent = []; // as JSON: the table that the server last showed, and then each that it has not yet confirmed
  history = [];

  constructor(parent) {
    this.table = element("table", { ariaLabel: "Your table. Empty rows are ignored." });
    this.message = element("span", { role: "status" });
    this.adder = button("Add a column", "Add a column", () => this.addColumn());
    this.undoer = button("Undo", "Undo", () => this.undo());
    const tools = element("div", { className: "tools" }, this.adder, this.undoer, this.message);
    parent.append(element("div", { className: "frame" }, this.table), tools);
    this.table.oninput = (event) => this.type(event.target);
    this.table.onkeydown = (event) => this.move(event);
    this.table.onpaste = (event) => this.paste(event);
    this.table.addEventListener("focusout", () => this.send());
  }

  hear(rows) {
    const at = this.sent.indexOf(JSON.stringify(rows));
    this.sent = at < 0 ? [JSON.stringify(rows)] : this.sent.slice(at);
    if (at >= 0) return;
    [this.rows, this.history] = [structuredClone(rows), []];
    this.draw();
  }

  send(again = false) {
    clearTimeout(this.timer);
    const rows = this.rows.slice(0, Math.max(1, this.rows.findLastIndex((row) => !isBlank(row)) + 1));
    const isNew = JSON.stringify(rows) !== this.sent.at(-1);
    if (isNew) this.sent.push(JSON.stringify(rows));
    if (this.sent.length < 2 || !this.table.isConnected) return;
    if (isNew || again) this.tell({ rows, time: Date.now() });
    this.timer = setTimeout(() => this.send(true), RESEND_MS); // the connection may have been down
  }

  box(i, j) {
    return this.table.rows[i]?.cells[j + 1]?.firstChild;
  }

  drawRow(i) {
    const cells = this.rows[i].map((value, j) => {
      const label = i ? `Row ${i}, column ${j + 1}` : `Name of column ${j + 1}`;
      const box = element("input", { value, ariaLabel: label, autocomplete: "off", autocapitalize: "off" });
      Object.assign(box, { spellcheck: false, place: [i, j] });
      const remove = () => this.change((rows) => rows.forEach((row) => row.splice(j, 1)));
      const canRemove = !i && this.rows[0].length > 1;
      return element(i ? "td" : "th", {}, box, canRemove ? button("×", `Remove column ${j + 1}`, remove) : "");
    });
    const remover = button("×", `Remove row ${i}`, () => this.change((rows) => rows.splice(i, 1)));
    remover.tabIndex = -1;
    const number = element("td", { className: "edge" }, i ? String(i) : "");
    this.table.append(element("tr", {}, number, ...cells, element("td", { className: "edge" }, i ? remover : "")));
  }

  draw() {
    this.table.replaceChildren();
    this.rows.forEach((_, i) => this.drawRow(i));
    this.grow();
    this.adder.disabled = this.rows[0].length >= this.limits.columns;
    this.undoer.disabled = !this.history.length;
  }

  grow() {
    while (this.rows.length <= this.limits.rows && (this.rows.length <= SPARE_ROWS || !isBlank(this.rows.at(-1)))) {
      this.drawRow(this.rows.push(this.rows[0].map(() => "")) - 1);
    }
  }

  checkpoint() {
    this.history.push(structuredClone(this.rows));
    this.undoer.disabled = false;
    this.message.textContent = "";
  }

  type(box) {
    if (box !== this.typingIn) this.checkpoint();
    const [i, j] = (this.typingIn = box).place;
    this.rows[i][j] = box.value;
    this.grow();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), QUIET_MS);
  }

  change(edit) {
    this.checkpoint();
    edit(this.rows);
    this.draw();
    this.send();
  }

  undo() {
    this.rows = this.history.pop();
    this.draw();
    this.send();
  }

  // Before the last, which is usually the outcome.
  addColumn() {
    let k = 2;
    while (this.rows[0].includes(`x${k}`)) k++;
    this.change((rows) => rows.forEach((row, i) => row.splice(-1, 0, i ? "" : `x${k}`)));
  }

  move(event) {
    const down = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!down || !event.target.place || event.isComposing) return;
    event.preventDefault();
    const [i, j] = event.target.place;
    const next = this.box(i + down, j);
    next?.focus();
    next?.select();
  }

  paste(event) {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const block = text.split(/\r\n?|\n/).map((line) => line.split("\t"));
    let [top, left] = event.target.place;
    const hasNames = block[1]?.some((cell, j) => looksNumeric(cell) && block[0][j] && !looksNumeric(block[0][j]));
    if (top === 1 && hasNames) top = 0;
    const width = left + block.reduce((most, row) => Math.max(most, row.length), 0);
    if (width > this.limits.columns || top + block.length > this.limits.rows + 1) {
      this.message.textContent = `Nothing was pasted, because the grid holds at most ${this.limits.rows} rows and `
        + `${this.limits.columns} columns. Use “Paste or type” instead.`;
      return;
    }
    this.change((rows) => {
      while (rows.length < top + block.length) rows.push(rows[0].map(() => ""));
      rows.forEach((row, i) => {
        while (row.length < width) row.push(i ? "" : `column ${row.length + 1}`);
        row.splice(left, block[i - top]?.length ?? 0, ...(block[i - top] ?? []));
      });
    });
    this.box(top, left).focus();
  }
}

export default function ({ data, parentElement, setStateValue }) {
  if (!grids.has(parentElement)) grids.set(parentElement, new Grid(parentElement));
  const grid = grids.get(parentElement);
  grid.limits = data.limits;
  grid.tell = (said) => setStateValue("said", said);
  grid.hear(data.rows);
}
