// Every page away from the table starts here. What only some of them need is in pages/.

import "./cookies.js";
import "./share.js";
import "./unsent-banner.js";
