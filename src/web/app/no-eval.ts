import { config } from "zod";

// zod tries `new Function` as it builds a schema, which the page's policy refuses and reports.
config({ jitless: true });
