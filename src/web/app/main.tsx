/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import "./no-eval.ts";
import { render } from "preact";
import type { PageData } from "../data.ts";
import { App } from "./shell/app.tsx";

const data: PageData = JSON.parse(document.getElementById("data")!.textContent!);
render(<App data={data} />, document.body.appendChild(document.createElement("div")));
