(() => {
  const root = document.documentElement;
  const followTheme = () => root.classList.toggle("dark-mode", root.dataset.bsTheme === "dark");
  document.addEventListener("themechange", followTheme);
  followTheme();

  const reference = document.getElementById("reference");
  SwaggerUIBundle({
    domNode: reference,
    url: reference.dataset.document,
    deepLinking: true,
    defaultModelsExpandDepth: 0,
    // Its default sends the document's address to an outside validator.
    validatorUrl: null,
  });
})();
