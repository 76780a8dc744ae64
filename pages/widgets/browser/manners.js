// Making Streamlit's controls behave as a person expects, at a person's speed and on a slow connection.

const app = document.querySelector("[data-testid=stApp]");
const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Streamlit adds a history entry whenever the query changes. Keep one for each page, so that Back goes to the last.
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};

// Pressing a button leaves a text box, and what the page then draws can move the button before it is released.
addEventListener("pointerdown", (event) => {
  const control = event.target.closest?.("[data-testid=stMain] :is(button, summary, a)");
  if (event.pointerType === "mouse") control?.setPointerCapture(event.pointerId);
}, true);

// A download is made from what the server last saw, so it waits until the server has seen the latest change.
addEventListener("click", async (event) => {
  const button = event.target.closest?.("[data-testid=stDownloadButton] button");
  if (!button || !event.isTrusted) return;
  event.stopPropagation();
  const label = button.textContent;
  await catchUp();
  const all = [...document.querySelectorAll("[data-testid=stDownloadButton] button")];
  (button.isConnected ? button : all.find((own) => own.textContent === label))?.click();
}, true);

// Enter in the box of a question hands the answer in.
addEventListener("keydown", async (event) => {
  const question = event.target.closest?.("[class*=st-key-answering]");
  if (event.key !== "Enter" || event.isComposing || !question || !event.target.matches("input")) return;
  await pause(0);
  question.querySelector("[data-testid=stBaseButton-primary]")?.click();
}, true);

// On a phone the sidebar covers the page that was just chosen in it.
addEventListener("click", (event) => {
  if (event.target.closest?.("[data-testid=stSidebarNavLink]") && matchMedia("(max-width: 768px)").matches) {
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  }
});

// A link from a term to the step that teaches it opens in this tab, as the sidebar's links do.
addEventListener("click", (event) => {
  const target = event.target.closest?.("[data-testid=stMarkdownContainer] a")?.getAttribute("href") ?? "";
  if (!/^\w+\?step=/.test(target) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({}, "", target);
  dispatchEvent(new PopStateEvent("popstate"));
}, true);

// On Data and Fit, a view lies far down the page, so a link to it also scrolls there.
addEventListener("click", (event) => {
  const link = event.target.closest?.("a:is([href^='data?view='], [href^='fit?view='])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const until = performance.now() + 60000;
  const looking = setInterval(() => {
    const hasArrived = location.pathname === link.pathname && app.dataset.testScriptState === "notRunning";
    const view = hasArrived && document.querySelector(".st-key-led-to");
    if (view || performance.now() > until) clearInterval(looking);
    if (view) view.scrollIntoView();
  }, 100);
}, true);

// A new page, or a new step of a chapter, begins at its top, for the eye and for the keyboard.
// A quick run may never show in the app's state, so this and the next watch the content itself.
let stepShown, pageShown = location.pathname;
function beginAtTheTop() {
  const headings = document.querySelectorAll(".st-key-chapter [class*=st-key-step-of] h2");
  const heading = headings.length === 1 && app.dataset.testScriptState === "notRunning" ? headings[0] : null;
  const isNewStep = heading && heading.textContent !== stepShown;
  if (isNewStep || location.pathname !== pageShown) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  pageShown = location.pathname;
  if (!isNewStep) return;
  if (stepShown && !document.activeElement.closest("[role=radiogroup]")) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
  stepShown = heading.textContent;
}
beginAtTheTop();
new MutationObserver(beginAtTheTop)
  .observe(app, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-test-script-state"] });

// The reply to an answer may appear below the edge of the screen. It is brought into view, with its button kept there.
// Formulas and charts take their room late, so this goes on until the reader next does something.
addEventListener("click", (event) => {
  const box = event.target.closest?.(".st-key-chapter [class*=st-key-answering]");
  const button = event.target.closest?.("button");
  if (!box || !button) return;
  const main = document.querySelector("[data-testid=stMain]"), step = box.closest("[class*=st-key-step-of]");
  const depthInBox = button.getBoundingClientRect().top - box.getBoundingClientRect().top; // Show me will be gone
  const before = step.textContent;
  const watcher = new ResizeObserver(() => {
    if (!box.isConnected || step.textContent === before) return;
    const hidden = document.querySelector(".st-key-turning").getBoundingClientRect().bottom + 20 - innerHeight;
    const spare = box.getBoundingClientRect().top + depthInBox - 130;
    if (hidden > 0 || spare < 0) main.scrollBy({ top: Math.min(hidden, spare), behavior: "smooth" });
  });
  for (const growing of [step, box]) watcher.observe(growing);
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => watcher.disconnect(), { once: true, capture: true });
  }
}, true);
