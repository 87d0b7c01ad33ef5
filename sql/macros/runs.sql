-- The kinds of mark that say how a process ended. An `exception` does so only after a traceback.
create or replace macro is_ending(kind) as kind in (
    'finished', 'early_stopping', 'nothing_to_do', 'divergence', 'out_of_memory', 'error', 'time_limit', 'signal',
    'interrupt', 'exception'
);

create or replace macro folder_of(path) as regexp_replace(path, '/[^/]*$', '');

-- A folder without the levels that one experiment makes for each start or for its logs: a date, a time, a job. A task's
-- number below them stays.
create or replace macro home_of(folder) as regexp_replace(
    folder,
    '(?:/(?:(?:\d{4}-?\d\d-?\d\d|\d\d[-:]\d\d[-:]\d\d)[\dT:_.-]*|run-\d{8}_\d{6}-\w+(?:/files)?|(?:job|slurm)[_-]?\d+'
    || '|old(?:dir|_?logs)?|rotated|logs?))+(/\d{1,3})?$',
    '\1'
);

-- A log's name without its extensions, and without the number or date that rotation appends.
create or replace macro stem_of(path) as regexp_replace(
    parse_filename(path), '(\.(log|(std)?(out|err)|txt|ya?ml)([.-][\d-]+)?)*(\.\d{1,3})?(\.(gz|bz2|xz|zst))?$', ''
);

-- The model that a checkpoint belongs to: its path without the step or epoch that the toolkit appends.
create or replace macro model_of(checkpoint) as nullif(regexp_replace(
    regexp_replace(replace(checkpoint, '\', '/'), '^(\./)+|[''.]+$', '', 'g'),
    '(_step_\d+\.pt|_acc_[\d.]+_ppl_.*\.pt|_(epoch\d+(_[\d.]+)?|checkpoint)\.t7|/step_\d+|/(model\.)?ckpt(-\d+)?'
    || '|(^|/)checkpoint-\d+|(\.iter\d+)?\.npz(\.[\w.-]+\.npz)?)?/*$',
    ''
), '');

-- Two spellings of a model's path, or one that is unknown.
create or replace macro may_be_same_model(a, b) as
    coalesce(if(a = b, true, ends_with(a, '/' || b) or ends_with(b, '/' || a)), true);

-- Tells progress lines apart. The xor over a launch's lines is its checksum.
create or replace macro progress_hash(step, loss, logged_at, rate) as hash(step, loss, logged_at, rate);

-- The root of each node in a forest of (node, parent) rows, by pointer jumping: the depth covered doubles each round.
create or replace macro roots(forest) as table
with recursive jumps as (
    select node, coalesce(parent, node) as root, 0 as round from query_table(forest)
    union all
    select near.node, far.root, near.round + 1
    from jumps as near
    inner join jumps as far on near.root = far.node
    where near.round < 24
    qualify bool_or(near.root != far.root) over ()
)
select node, arg_max(root, round) as root from jumps group by node;

-- A number to the significant digits on which all of a trainer's files agree. With 0 digits it stays as it is.
create or replace macro to_digits(number, digits) as
    if(digits > 0, printf('%.' || digits || 'g', number)::double, number);

-- Whether a step is one that a piece gives to its attempt. Only the pieces of a history have bounds.
create or replace macro in_segment(step, from_step, to_step) as (step <= from_step or step > to_step) is not true;
