// Every module that defines a job for the workers. In a bundle they share one file, so a worker cannot import
// just its own.
import "../host/cross_validation.ts";
import "./applying.ts";
import "./parsing.ts";
import "./replicate/replication.ts";
import "./translating.ts";
