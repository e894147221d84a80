// What the other modules share: the site's root, and a way to make elements from plain text.
export const root = new URL("../../", import.meta.url);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
