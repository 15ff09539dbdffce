// Logged text only ever enters a page as a text node, with its control characters spelt out.
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

const visible = (text) =>
  text.replace(CONTROLS, (c) => `<U+${c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
  return node;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// A module runs once, but Material's instant navigation swaps pages without reloading.
export function enhance(id, start) {
  const run = () => {
    const form = document.getElementById(id);
    if (form?.hidden) {
      form.hidden = false;
      start(form);
    }
  };
  run();
  window.document$?.subscribe(run);
}

// Keeps a form's values in the address, so that a filtered view can be linked to.
export function linkable(form, update) {
  const given = new URLSearchParams(location.search);
  for (const [name, value] of given) {
    const field = form.elements.namedItem(name) ?? form.appendChild(element("input", { type: "hidden", name }));
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.append(element("option", { value }, value));
    }
    field.value = value;
  }
  const values = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams(values())}`);
    update(values());
  });
  if (given.size) update(values());
}

export function showInPages(items, size, render) {
  const list = element("ul", { className: "aa-list" });
  const more = element("button", { className: "md-button", type: "button" }, "Show more");
  more.onclick = async () => {
    const start = list.children.length;
    list.append(...(await Promise.all(items.slice(start, start + size).map(render))));
    more.hidden = list.children.length >= items.length;
  };
  document.getElementById("aa-results").replaceChildren(list, more);
  return more.onclick();
}

export function report(text) {
  document.getElementById("aa-count").textContent = text;
}
