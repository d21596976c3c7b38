// On the page after a sign-out: nothing of that player stays in the browser.

import { FORMER_PREFIX, namesUnder, write } from "./storage.js";

if (document.cookie.includes("signed_out=")) {
  for (const prefix of [undefined, FORMER_PREFIX])
    for (const name of namesUnder(prefix)) write(name, undefined, prefix);
  document.cookie = "signed_out=;path=/;max-age=0";
}
