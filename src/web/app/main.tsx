/// <reference lib="dom" />
import { render } from "preact";
// @ts-types="@types/d3-hierarchy"
import { treemap } from "d3-hierarchy";
import { countTokens } from "../../tokens/count.ts";
render(<p>{countTokens("hello")}{treemap().size()}</p>, document.body);
