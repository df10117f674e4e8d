// What the browser keeps from one visit to the next. It may forbid that, and the page works on.

export function kept(name) {
  try {
    return localStorage.getItem(`russian-poker ${name}`);
  } catch {
    return null;
  }
}

// Says whether it was kept.
export function keep(name, text) {
  try {
    localStorage.setItem(`russian-poker ${name}`, text);
    return true;
  } catch {
    return false;
  }
}
