// A number key picks that option. After a guess, the Next link has the focus, so Enter follows it.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^[1-9]$/.test(event.key)) return;
  document.querySelectorAll(".options button")[event.key - 1]?.click();
});
