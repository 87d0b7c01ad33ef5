-- An option's value is a bare scalar or a JSON list.
create or replace macro option_items(value) as
    if(starts_with(value, '['), try_cast(value as varchar[]), string_split(value, ' '));

-- A count above zero. Trainers write 0 or -1 for "off", and counts of labels or epochs (5t, 5e) are no numbers.
create or replace macro option_count(value) as nullif(greatest(try_cast(value as bigint), 0), 0);

create or replace macro option_number(value) as try_cast(value as double);

-- The step in a checkpoint's name: model_step_5000.pt, or step_5000.
create or replace macro checkpoint_step(path) as try_cast(regexp_extract(path, 'step_(\d+)(\.pt|/)?$', 1) as bigint);

-- 1 device, 4,096 tokens.
create or replace macro counted(number, noun) as format('{:,} {}{}', number, noun, if(number = 1, '', 's'));

-- `patterns` are regular expressions with white space between them.
create or replace macro matches_any(text, patterns) as regexp_matches(text, regexp_replace(patterns, '\s+', '|', 'g'));

-- A trainer's word for the unit of its batch, as `settings` has it.
create or replace macro unit_named(word) as
    case when word = 'tokens' then 'tokens' when word in ('sents', 'sentences', 'examples') then 'sentences' end;

-- A trainer's name for a schedule of the learning rate, as `settings` has it. NULL for none.
create or replace macro schedule_named(word) as coalesce(
    map {
        'noamwd': 'noam_step_decay', 'noam': 'noam', 'rsqrt': 'rsqrt', 'invsqrt': 'inverse_sqrt', 'cosine': 'cosine',
        'exponential': 'step_decay'
    }[regexp_extract(lower(replace(word, '_', '')), '^(noamwd|noam|rsqrt|invsqrt|cosine|exponential)')],
    if(lower(word) != 'none', word, null)
);

-- The sync_mode of a trainer whose devices always update the model together.
create or replace macro synchronous_on(devices) as
    case when devices > 1 then 'synchronous' when devices = 1 then 'single_device' end;
