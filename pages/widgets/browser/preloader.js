// Streamlit fetches the scripts for charts and formulas only when it meets one. This fetches them while the student reads.

const isDrawing = () => document.querySelector("[data-testid=stSkeleton]");

async function preload(names) {
  do await new Promise((resolve) => setTimeout(resolve, 500));
  while (isDrawing());
  const streamlit = document.querySelector("script[type=module][src]").src;
  for (const name of names) import(new URL(name, streamlit).href);
}

export default function ({ data }) {
  preload(data);
}
