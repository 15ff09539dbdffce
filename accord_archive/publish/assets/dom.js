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
  for (const [name, value] of [...given].filter(([name]) => name !== "shown")) {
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

// How many are shown is kept in the address, so that Back finds the list as it was left.
export async function showInPages(items, size, render, isCurrent = () => true) {
  const list = element("ul", { className: "aa-list" });
  const more = element("button", { className: "md-button", type: "button" }, "Show more");
  const showUpTo = async (end) => {
    list.append(...(await Promise.all(items.slice(list.children.length, end).map(render))));
    more.hidden = list.children.length >= items.length;
  };
  more.onclick = async () => {
    more.disabled = true;
    await showUpTo(list.children.length + size).finally(() => (more.disabled = false));
    const address = new URL(location.href);
    address.searchParams.set("shown", list.children.length);
    history.replaceState(history.state, "", address);
  };
  await showUpTo(Number(new URLSearchParams(location.search).get("shown")) || size);
  if (isCurrent()) document.getElementById("aa-results").replaceChildren(list, more);
}

// Shows the rows of a data file that pass the test of each field that is filled in.
export function filterable(form, name, tests, show) {
  let all;
  linkable(form, async (wanted) => {
    try {
      all ??= fetch(`${form.dataset.root}data/${name}.json`).then((response) => response.json());
      const given = Object.entries(wanted).filter(([field]) => Object.hasOwn(tests, field));
      await show((await all)[name].filter((row) => given.every(([field, value]) => tests[field](row, value))), wanted);
    } catch {
      all = undefined;
      report("The list could not be loaded.");
    }
  });
}

export const isNamed = (id, title, wanted) => [id, title].some((each) => each.toLowerCase().includes(wanted.toLowerCase()));

export function report(text) {
  document.getElementById("aa-count").textContent = text;
}
