import { sha256 } from "@noble/hashes/sha2.js";
import o200k from "js-tiktoken/ranks/o200k_base";
import { escapeUnits } from "../manifest/text.ts";
import type { PageData } from "./data.ts";

/** What the build makes of this folder. */
export interface BuiltPage {
  script: string;
  style: string;
  examples: { file: string; text: string }[];
}

/** Lets the page's own script and style sheet run, and nothing else load, run or be sent. */
function policyOf({ script, style }: BuiltPage): string {
  return [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; ");
}

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="#2b62d9" d="M1 1h8v14H1z"/>' +
    '<path fill="#9aa4b2" d="M10 1h5v8h-5zm0 9h5v5h-5z"/></svg>',
);

/** The whole page as one file. */
export function pageHtml(built: BuiltPage, data: PageData): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyOf(built)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>toolfit workbench</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${built.style}</style>
</head>
<body>
<noscript>The workbench needs JavaScript. For a report without it, use --format markdown.</noscript>
${dataElement("data", data)}
${dataElement("vocabulary", o200k)}
<script type="module">${built.script}</script>
</body>
</html>
`;
}

/** Only printable ASCII stays as it is, and no `<`, so that no text can end the element. */
function dataElement(id: string, value: unknown): string {
  const json = JSON.stringify(value).replace(/[^ -;=-~]/g, escapeUnits);
  return `<script type="application/json" id="${id}">${json}</script>`;
}

function hashOf(text: string): string {
  return `'sha256-${btoa(String.fromCharCode(...sha256(new TextEncoder().encode(text))))}'`;
}
