/** What the server wrote into the table's page. */

import { keepRules } from "../rules/load.js";
import { pageData } from "../ui/dom.js";

/** @type {{variant: string, cards: number, seed: string | null, attempt: number | null, over: boolean, oneTry: boolean, signedIn: boolean, baseUrl: string}} */
export const page = pageData("game");

keepRules(pageData("variant-rules"));
