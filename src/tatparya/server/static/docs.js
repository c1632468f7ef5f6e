// The API's reference, drawn from its OpenAPI description.

import { send } from "./api.js";
import { byId, el, put, soft } from "./dom.js";

const GROUPS = { tasks: "Tasks", batches: "Many texts at once", files: "Files", server: "The server" };
const spec = await (await fetch("/openapi.json")).json();
const resolved = (schema) => (schema.$ref ? spec.components.schemas[schema.$ref.split("/").pop()] : schema);

/** A schema in the manner of a TypeScript type. */
function written(given, indent = "") {
  const schema = resolved(given);
  const inner = (part) => written(part, indent);
  if (schema.anyOf) return schema.anyOf.map(inner).join(" | ");
  if (schema.enum || "const" in schema) return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `[${schema.prefixItems?.map(inner).join(", ") ?? `${inner(schema.items)}, …`}]`;
  if (schema.properties) {
    const lines = Object.entries(schema.properties).map(([name, field]) => line(name, field, schema.required?.includes(name), `${indent}  `));
    return `{\n${lines.join("\n")}\n${indent}}`;
  }
  if (schema.additionalProperties) return `{name: ${inner(schema.additionalProperties)}, …}`;
  return schema.format === "binary" ? "the file's bytes" : (schema.type ?? "anything");
}

function line(name, field, required, indent = "") {
  const usual = field.default == null ? "" : ` = ${JSON.stringify(field.default)}`;
  return `${indent}${name}${required ? "" : "?"}: ${written(field, indent)}${usual}${field.description ? `  // ${field.description}` : ""}`;
}

const schemaOf = (message) => Object.values(message?.content ?? {})[0]?.schema;
const part = (title, text) => text && [el("h3", {}, title), el("pre", { tabindex: 0 }, text)];

function trial(path, schema) {
  const example = Object.fromEntries(schema.required.map((name) => [name, schema.properties[name].examples?.[0]]));
  const body = el("textarea", { rows: 3, spellcheck: "false", "aria-label": "The request" }, JSON.stringify(example));
  const answer = el("pre", { role: "status" });
  async function click() {
    put(answer, "Sending…");
    try {
      const response = await send("POST", path, body.value);
      put(answer, `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`);
    } catch (error) {
      put(answer, error.message);
    }
  }
  return [el("h3", {}, "Try it"), body, el("button", { class: "primary", click }, "Send"), answer];
}

function operation(path, method, { summary, description, parameters, requestBody, responses, tags }) {
  const request = schemaOf(requestBody);
  const [status, success] = Object.entries(responses)[0];
  return el("details", { class: "card" },
    el("summary", {}, el("b", {}, method.toUpperCase()), el("code", {}, path), el("small", {}, description ?? summary)),
    part("Parameters", parameters?.map(({ name, schema, required }) => line(name, schema, required)).join("\n")),
    part("Body", request && written(request)),
    ["tasks", "batches"].includes(tags[0]) && trial(path, resolved(request)),
    part(`Answer, ${status}`, schemaOf(success) ? written(schemaOf(success)) : "nothing"),
  );
}

const operations = Object.entries(spec.paths).flatMap(([path, methods]) => Object.entries(methods).map((entry) => [path, ...entry]));
const refusals = Object.entries(operations[0][2].responses).filter(([status]) => status >= 400);
put(byId("operations"),
  Object.entries(GROUPS).map(([tag, title]) => [
    el("h2", {}, title),
    operations.filter(([, , { tags }]) => tags.includes(tag)).map((found) => operation(...found)),
  ]),
  el("h2", {}, "Errors"),
  refusals.map(([status, { description }]) => soft(el("b", {}, status), ` ${description}`)),
);
