// Each file of built-ins is run as the body of a function with this parameter.
declare const module: { exports: object };
