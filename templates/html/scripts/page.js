// What the page was given, and small tools for building and describing it.

export const $ = (id) => document.getElementById(id);
export const given = (name) => JSON.parse($(`given-${name}`).textContent);
export const range = (length) => Array.from({ length }, (_, index) => index);
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const wording = Object.assign({}, given("wording"), given("game-wording"));

export function say(message, values = {}) {
  return wording[message].replace(/\{(\w+)\}/g, (field, name) => values[name] ?? field);
}

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// Writes only what has changed, which keeps a long board smooth.
export function update(element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  if (text !== undefined && element.textContent !== String(text)) element.textContent = text;
}

export function tiles(letters) {
  return [...letters].map((letter) => {
    const tile = make("span", "base", letter.trim());
    tile.dataset.base = letter;
    return tile;
  });
}

// Not `disabled`, which would throw the keyboard's focus off the button.
export function enable(id, enabled) {
  update($(id), { "aria-disabled": !enabled });
}

// Shown under the board, and read out by a screen reader.
export function announce(text) {
  $("status").textContent = text;
}
