// Runs only during the build, which ships the result as profile.schema.json.
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { generator } from './generator.ts'
import { profileSchema } from './model.ts'

const fileSchema = v.object({ generator: v.optional(v.literal(generator)), ...profileSchema.entries })

const jsonSchema: JsonSchema = { title: 'A profile of vitest-cer', ...toJsonSchema(fileSchema) }

export default jsonSchema
