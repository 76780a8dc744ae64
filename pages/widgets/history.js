// Streamlit adds a history entry whenever the query changes, which here is at every answer and control.
// Keep one entry for each page, so that Back goes to the page before.
if (history.pushState === History.prototype.pushState) {
  history.pushState = (state, title, url) => {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}
