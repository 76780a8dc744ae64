// The server hears nothing while a derivation is being typed, so it is the browser that hides the old marks.

export default function ({ data, parentElement }) {
  const marks = (parentElement.host ?? parentElement).closest("[class*=st-key-derived]");
  const whole = marks.closest("[class*=st-key-deriving]");

  const compare = () => {
    const box = whole.querySelector("textarea");
    const hasChanged = Boolean(box) && box.value !== data.marked;
    // The space stays, since a page that got shorter could scroll and move the button.
    marks.style.minHeight = hasChanged ? `${marks.offsetHeight}px` : "";
    marks.toggleAttribute("data-changed", hasChanged);
  };

  whole.oninput = compare;
  whole.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !event.target.matches("textarea")) return;
    setTimeout(() => whole.querySelector("[data-testid=stBaseButton-primary]").click());
  };
  compare();
}
