// Every module that defines a job for the workers. In a bundle they share one file, so a worker cannot import
// just its own.
import "../host/cross_validation.ts";
import "../host/document_job.ts";
import "../host/http/apis.ts";
import "../host/workers/fitting_job.ts";
import "../host/workers/second_core.ts";
import "./commands/language_generate.ts";
import "./commands/language_parse.ts";
import "./commands/roles_predict.ts";
import "./commands/transfer_apply.ts";
import "./commands/translate.ts";
import "./replicate/replication.ts";
