// Starts Swagger UI for /docs, with a plugin that shows a batch's answer as JSON Lines.

// Swagger UI takes any type with "json" in it for one JSON value, and a batch's answer is many.
const JSON_LINES = "application/x-ndjson";
const asText = (type) => (type === JSON_LINES ? "text/lines" : type);

const jsonLinesPlugin = ({ React, fn: { getSampleSchema } }) => ({
  fn: {
    getSampleSchema: (schema, type, ...rest) => getSampleSchema(schema, asText(type), ...rest),
  },
  wrapComponents: {
    responseBody: (Body) => (props) =>
      React.createElement(Body, { ...props, contentType: asText(props.contentType) }),
  },
  statePlugins: {
    spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update(withLineSchemas(spec)) } },
  },
});

// Gives each batch's answer the schema of one line. The contract says string, for code generators.
function withLineSchemas(spec) {
  for (const path of Object.values(spec.paths)) {
    const lines = path.post?.responses[200].content[JSON_LINES];
    if (lines) lines.schema = lines["x-line-schema"];
  }
  return spec;
}

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#swagger-ui",
  validatorUrl: null, // With a validator, Swagger UI would send our address to another host.
  defaultModelExpandDepth: 3, // Down to the members of a box.
  plugins: [jsonLinesPlugin],
});
