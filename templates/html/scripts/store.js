// Progress, kept in the browser under the puzzle's salt. A sandboxed page may have no storage.

import { $, given } from "./page.js";

const prefix = `genpuzzle ${given("lock").salt} `;

export function recall(name, fresh, isSound = (value) => typeof value === typeof fresh) {
  try {
    const value = JSON.parse(localStorage.getItem(prefix + name));
    return value !== null && isSound(value) ? value : fresh;
  } catch {
    return fresh;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    $("unsaved").hidden = false;
  }
}

export function forgetAll() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix)) localStorage.removeItem(key);
    }
  } catch {
    // Nothing was kept.
  }
}
