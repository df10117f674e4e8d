// The pages are made by the server. This adds only progress and the dropping of a file.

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

// A large export takes some seconds, and a second press must not send it twice.
addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
