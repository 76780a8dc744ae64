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
