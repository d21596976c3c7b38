// On the page after a sign-out, whichever page that is.

import "./storage.js";
