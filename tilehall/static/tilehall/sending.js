// Sends each form[data-sends] without leaving the page. If the attribute has a value, what is typed in the form is kept
// on the device under that name until the server has it, so that neither a dropped connection nor a reload loses it.
"use strict";

(() => {
  const notice = document.getElementById("receipt");
  const boxesOf = (form) => [...form.querySelectorAll("select, input:not([type=hidden], [type=checkbox])")];
  const keyOf = (form) => `tilehall:${location.pathname}:${form.dataset.sends}`;
  let fading;

  // A browser may refuse storage; the form still keeps what is typed for as long as the page is open.
  function keep(form, values) {
    try {
      values ? localStorage.setItem(keyOf(form), JSON.stringify(values)) : localStorage.removeItem(keyOf(form));
    } catch {}
  }

  function restore(form) {
    try {
      JSON.parse(localStorage.getItem(keyOf(form)))?.forEach((value, index) => { boxesOf(form)[index].value = value; });
    } catch {}
  }

  // A box with data-stays keeps its value, unless that names a tick box which is there and not ticked.
  function clear(form) {
    const staying = [...form.querySelectorAll("[data-stays]")]
      .filter((box) => form.elements[box.dataset.stays]?.checked ?? true)
      .map((box) => [box, { value: box.value, checked: box.checked }]);
    form.reset();
    staying.forEach(([box, state]) => Object.assign(box, state));
  }

  function tell(text, isFault) {
    notice.textContent = text;
    notice.hidden = !text;
    notice.classList.toggle("error", isFault);
    notice.classList.toggle("success", !isFault);
    clearTimeout(fading);
    if (!isFault) fading = setTimeout(() => { notice.hidden = true; }, 8000);
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.dataset.sends) keep(form, boxesOf(form).map((box) => box.value));
  });

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!("sends" in form.dataset)) return;
    event.preventDefault();
    const body = new FormData(form), button = submitter ?? form.querySelector("button");
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    if (button.name) body.append(button.name, button.value);
    button.disabled = true;
    try {
      const options = { method: "POST", body, headers: { Accept: "application/json" } };
      const { reply, text } = await Tilehall.request(location.pathname, options);
      const answer = JSON.parse(text);
      tell(answer.detail, !reply.ok);
      if (reply.ok) {
        keep(form, null);
        clear(document.getElementById(form.id) ?? form); // A refresh may have replaced it meanwhile.
        await Tilehall.refresh().catch(() => {});
      } else {
        if (form.elements.confirmed) form.elements.confirmed.value = answer.confirmation ?? "";
        form.elements[answer.field]?.focus?.();
      }
    } catch {
      tell(notice.dataset.notSaved, true);
    } finally {
      button.disabled = false;
      document.dispatchEvent(new Event("tilehall:sent"));
    }
  });

  document.querySelectorAll("form[data-sends]:not([data-sends=''])").forEach(restore);
})();
