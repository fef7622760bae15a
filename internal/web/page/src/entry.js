import { byId, write } from "./dom.js";

/** The most characters that are put into the field. A browser takes seconds to lay out much more. */
export const fieldLimit = 50_000;

/**
 * Makes the field for moves, FENs and PGNs work. Typing or pasting anywhere on the page goes into it.
 * @param {(text: string, onRefusal: () => void) => void} enter
 */
export function bindEntry(enter) {
  const form = /** @type {HTMLFormElement} */ (byId("entry")), field = /** @type {HTMLTextAreaElement} */ (byId("text"));
  /** @param {string} text */
  function submit(text) {
    field.value = ""; // at once, as the next move may be on its way
    if (!text.trim()) return;
    enter(text, () => {
      if (field.value !== "" || text.length > fieldLimit) return;
      field.value = text;
      field.focus();
      field.select();
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(field.value);
  });
  field.addEventListener("input", () => write("refusal"));
  field.addEventListener("keydown", (event) => {
    if (field.value === "" && event.key === "Enter") event.preventDefault();
    if (field.value === "" || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    submit(event.key === "Enter" ? field.value : "");
  });
  const inUse = () => form.offsetParent !== null && !document.querySelector("dialog[open]");
  document.addEventListener("keydown", (event) => {
    if (inUse() && /^[a-z0-9]$/i.test(event.key) && !event.altKey && !event.ctrlKey && !event.metaKey) field.focus();
  }, { capture: true });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!inUse() || (event.target === field && text.length <= fieldLimit)) return;
    event.preventDefault();
    submit(text);
  });
}
