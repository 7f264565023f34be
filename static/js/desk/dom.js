export const byId = (id) => document.getElementById(id);

/** Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const fill = (template, values) => interpolate(template, values, true);

/** Shows a dialog that holds a form, and resolves to the form's data, or to null if it was dismissed. */
export function ask(dialog) {
  const form = dialog.querySelector("form");
  dialog.showModal();
  return new Promise((resolve) => {
    form.onsubmit = () => resolve(new FormData(form));
    // The previous use's close event can arrive after the dialog has been opened again.
    dialog.onclose = () => dialog.open || resolve(null);
  });
}
