// Swagger UI takes any type with "json" in it for one JSON value, and a batch's answer is many.
const LINES = "application/x-ndjson";
const asText = (type) => (type === LINES ? "text/lines" : type);

const jsonLines = ({ React, fn: { getSampleSchema } }) => ({
  fn: {
    getSampleSchema: (schema, type, ...rest) => getSampleSchema(schema, asText(type), ...rest),
  },
  wrapComponents: {
    responseBody: (Body) => (props) => React.createElement(Body, { ...props, contentType: asText(props.contentType) }),
  },
  statePlugins: { spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update(withLineSchemas(spec)) } } },
});

// Generators need a batch's answer to be a string. A reader wants the shape of each line.
function withLineSchemas(spec) {
  for (const path of Object.values(spec.paths)) {
    const lines = path.post?.responses[200].content[LINES];
    if (lines) lines.schema = lines["x-line-schema"];
  }
  return spec;
}

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#swagger-ui",
  validatorUrl: null, // With a validator, Swagger UI would send our address to another host.
  defaultModelExpandDepth: 3, // Down to the members of a box.
  plugins: [jsonLines],
});
