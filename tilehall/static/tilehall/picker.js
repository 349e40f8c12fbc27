// Keeps a table's preview in step with the director's choices, and a pasted list's with its text.
{
  const PAUSE = 300;
  let timer;
  let latest;

  const readLatest = Tilehall.shared(async (send) => {
    const asked = latest;
    const { preview, body } = asked;
    // With no answer the form still works: the server then shows the preview itself.
    const answer = await send(preview.dataset.pastePreview, { method: "POST", body }).catch(() => null);
    if (!answer?.reply.ok || answer.reply.redirected || asked !== latest) return;
    const focused = preview.contains(document.activeElement) && document.activeElement.id;
    preview.innerHTML = answer.text;
    if (focused) document.getElementById(focused)?.focus();
  });

  // `without` matches the names of the choices that no longer hold.
  const refresh = (preview, without) => {
    const fields = new FormData(preview.closest("form"));
    const wanted = /^(players|csrfmiddlewaretoken|paste-.*)$/;
    const body = new URLSearchParams([...fields].filter(([name]) => wanted.test(name) && !without?.test(name)));
    latest = { preview, body };
    readLatest();
  };

  document.addEventListener("input", ({ target }) => {
    const preview = target.name === "players" && target.form?.querySelector("[data-paste-preview]");
    if (!preview) return;
    clearTimeout(timer);
    timer = setTimeout(() => refresh(preview, /^paste-/), PAUSE);
  });

  document.addEventListener("change", ({ target }) => {
    const guessesAgain = "guessesAgain" in target.dataset;
    const preview = target.closest("[data-paste-preview]");
    if (preview) {
      refresh(preview, guessesAgain ? /^paste-column/ : null);
    } else if (target.form?.matches("[data-picker]")) {
      // What is imported is what was previewed, so a change must be read first.
      for (const button of document.querySelectorAll("button[name=confirm]")) button.disabled = true;
      const button = target.form.querySelector("button[name=table]");
      button.classList.add("primary");
      if (guessesAgain) button.click();
    }
  });
}
