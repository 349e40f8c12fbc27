// Shows only the settings that mean something to the chosen method.
{
  const form = document.getElementById("round-plan");
  const show = () => {
    for (const setting of form.querySelectorAll("[data-methods]")) {
      setting.hidden = !setting.dataset.methods.split(" ").includes(form.elements.method.value);
    }
  };
  form.addEventListener("change", show);
  show();
}
