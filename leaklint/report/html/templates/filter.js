const box = document.querySelector(".filter");
if (box) {
  const input = box.querySelector("input");
  const groups = [...document.querySelectorAll(".rule")].map((section) => ({
    section,
    findings: [...section.querySelectorAll(".finding")].map((node) => ({
      node,
      text: `${section.dataset.names} ${node.textContent}`.toLowerCase(),
    })),
  }));
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    let total = 0;
    for (const { section, findings } of groups) {
      let matches = 0;
      for (const { node, text } of findings) {
        node.hidden = !words.every((word) => text.includes(word));
        if (!node.hidden) matches += 1;
      }
      section.hidden = matches === 0;
      for (const more of section.querySelectorAll(".more")) more.open = words.length > 0;
      total += matches;
    }
    box.querySelector("output").value = words.length ? `${total} matching` : "";
  });
  box.hidden = false;
}
