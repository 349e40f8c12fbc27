// "Tick all" ticks every row of its own form.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=ticked]")) box.checked = target.checked;
});
