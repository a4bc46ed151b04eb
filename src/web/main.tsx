/** @jsxImportSource npm:preact@^10 */
/// <reference lib="dom" />
import { render } from "npm:preact@^10";
import { countTokens } from "../tokens/count.ts";
render(<p>{countTokens("hello")}</p>, document.body);
