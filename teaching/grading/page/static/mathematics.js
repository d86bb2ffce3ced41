// Only packages that draw: none that links, styles, loads, or defines a macro for later answers.
window.MathJax = {
  startup: { typeset: false },
  tex: { packages: ["base", "ams", "boldsymbol", "cancel", "mathtools", "noundefined"] },
  svg: { fontCache: "local" },
  options: { enableMenu: false },
};

window.drawMathematics = async (container) => {
  await MathJax.startup.promise;
  for (const formula of container.querySelectorAll(".math")) {
    const tex = formula.textContent;
    // These two packages can define macros after all.
    if (/\\(Declare|newtagform|renewtagform|mathtoolsset)/.test(tex)) continue;
    try {
      MathJax.texReset();
      const drawn = MathJax.tex2svg(tex, { display: formula.tagName === "DIV" });
      // A formula with a slip in it is more use as it was typed than as an error message.
      if (!drawn.querySelector("[data-mjx-error]")) formula.replaceChildren(drawn);
    } catch (error) {
      console.warn(error);
    }
  }
  MathJax.startup.document.reset().updateDocument();
};
