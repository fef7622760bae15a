import { byId } from "../dom.js";

/**
 * Makes the field for moves, FENs and PGNs work. Typing or pasting anywhere on the page goes into it.
 * @param {(text: string) => Promise<boolean>} enter reports whether the text was taken
 */
export function bindEntry(enter) {
  const form = /** @type {HTMLFormElement} */ (byId("entry")), field = /** @type {HTMLTextAreaElement} */ (byId("text"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = ""; // at once, as the next move may be on its way
    if (text.trim() && !(await enter(text)) && field.value === "") {
      field.value = text;
      field.focus();
      field.select();
    }
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.value = "";
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
  document.addEventListener("keydown", (event) => {
    if (/^[a-z0-9]$/i.test(event.key) && !event.altKey && !event.ctrlKey && !event.metaKey) field.focus();
  });
  document.addEventListener("paste", (event) => {
    if (event.target === field) return;
    event.preventDefault();
    field.value = event.clipboardData?.getData("text") ?? "";
    form.requestSubmit();
  });
}
