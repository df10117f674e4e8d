// With a validator, Swagger UI would send our address to another host.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#swagger-ui", validatorUrl: null });
