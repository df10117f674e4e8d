// The pages are made by the server. This adds progress, dropped files and the saving of answers.

const pause = () => new Promise((resume) => setTimeout(resume, 700));

async function followProgress(shown) {
  for (;;) {
    await pause();
    const page = await fetch(location.href).then((answer) => answer.text(), () => "");
    const now = new DOMParser().parseFromString(page, "text/html").getElementById("progress");
    if (!now) return location.reload();
    shown.querySelector("p").textContent = now.querySelector("p").textContent;
    shown.querySelector("progress").replaceWith(now.querySelector("progress"));
  }
}

function acceptDrops(input) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}

const progress = document.getElementById("progress");
if (progress) followProgress(progress);

const file = document.querySelector("input[type=file]");
if (file) acceptDrops(file);

// Each answer is saved as it is given, so that a closed tab loses none. They go in order.
let saving = Promise.resolve();
document.getElementById("profile")?.addEventListener("change", ({ currentTarget: form }) => {
  const body = new FormData(form);
  body.set("action", "save");
  const save = () => form.ariaBusy || fetch(location.href, { method: "POST", body });
  saving = saving.then(save, save);
});

// A large export takes some seconds, and a second press must not send it twice.
addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
