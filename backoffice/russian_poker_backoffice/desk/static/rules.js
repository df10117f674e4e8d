// Sends the rules' form as it is typed, so that a closed tab loses nothing, and shows what the
// server makes of it: the mistakes, and the sheet.

const form = document.getElementById("ruleset");

async function keep() {
  if (form.ariaBusy) return;
  const answer = await fetch(location.pathname, { method: "POST", body: new FormData(form) });
  if (!answer.ok) return;
  const now = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const shown of document.querySelectorAll("[data-live]")) {
    const fresh = now.getElementById(shown.id);
    if (!shown.isEqualNode(fresh)) shown.replaceChildren(...fresh.childNodes);
  }
  for (const input of form.querySelectorAll("input[id]")) {
    input.ariaInvalid = now.getElementById(input.id).ariaInvalid;
  }
  form.querySelector("iframe").contentWindow.location.reload();
}

let keeping = Promise.resolve();
let typing;
function keepAfter(milliseconds) {
  clearTimeout(typing);
  typing = setTimeout(() => (keeping = keeping.then(keep, keep)), milliseconds);
}
form?.addEventListener("input", () => keepAfter(800));
form?.addEventListener("change", () => keepAfter(0));

// The first mistake has the focus, on arrival and when the count of them is pressed.
function focusMistake() {
  const why = document.querySelector("[id^=why-]:not(:empty)");
  why?.closest("details")?.setAttribute("open", "");
  why?.parentElement.querySelector("input").focus();
}
focusMistake();
document.getElementById("state")?.addEventListener("click", (event) => {
  event.preventDefault();
  focusMistake();
});
