for (const button of document.querySelectorAll('.command button')) {
  const command = button.previousElementSibling
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(command.textContent)
      button.textContent = 'Copied'
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(command)
      button.textContent = 'Selected'
    }
    setTimeout(() => (button.textContent = 'Copy'), 2000)
  })
}
