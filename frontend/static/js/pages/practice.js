/** The practice, for a page that fetches it when someone accepts the offer. */

import "../practice/practice.js";
