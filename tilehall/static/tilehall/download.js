// Starts the download that the page links to. Reloading the page does not start it again.
{
  const address = new URL(location.href);
  address.searchParams.delete("noted");
  history.replaceState(null, "", address);
  document.getElementById("download")?.click();
}
