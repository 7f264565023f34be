// What the server told this page: its addresses, the user's rights, the keys and the words for statuses.
export const config = JSON.parse(document.getElementById("desk-config").textContent);
