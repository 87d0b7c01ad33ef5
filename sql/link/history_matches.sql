-- The logs and event files that tell a part of a history: they have its losses, or go on from its checkpoint.
-- A history is a state file's launch, which spans processes. Each `teller` is the launch of one process.
-- key: history, teller
-- needs: located_launches where is_history
-- columns: history bigint, teller bigint, source bigint, first_step bigint, base_step bigint, opens boolean,
-- columns: is_own boolean, leads boolean
with originals as materialized (
    select
        located_launches.*,
        loss_digits
    from located_launches
    inner join copies using (launch)
    inner join (select toolkit, loss_digits from toolkits where history_path != '') using (toolkit)
    where launch = original
),

losses as materialized (
    select
        launch, is_history, step, to_digits(loss, loss_digits) as loss,
        row_number() over (partition by launch order by line) as number,
        -- Runs with one seed agree on their first update.
        number = if(first_step = 1 and rows > 1, 2, 1) as opens
    from raw_progress
    inner join (
        select launch, source, is_history, first_step, rows, loss_digits, unnest(sections) as section from originals
    ) using (source, section)
    -- A teller's first, second, fourth, ... and last line are enough to know it by.
    qualify is_history or bit_count(number) = 1 or number = rows
),

-- A log lies in the output folder, right above it, or wherever the folder's path starts from.
neighbours as (
    select distinct histories.launch as history, tellers.launch as teller
    from (select launch, unnest([folder, folder_of(folder)]) as place from originals where is_history) as histories
    inner join (
        select launch, unnest([folder, model, folder || '/' || model, folder_of(folder) || '/' || model]) as place
        from originals
        where not is_history and rows > 0
    ) as tellers using (place)
),

same_losses as (
    select
        history,
        teller,
        count(*) filter (own.loss = kept.loss and own.loss > 0 and isfinite(own.loss)) as agreements,
        min(own.step) filter (own.loss != kept.loss) as parted_at
    from (
        select kept.launch as history, own.launch as teller
        from (from losses where opens and not is_history) as own
        inner join (from losses where is_history) as kept using (step, loss)
    )
    inner join losses as own on teller = own.launch
    inner join losses as kept on history = kept.launch and own.step = kept.step
    group by history, teller
),

-- A resume that has not saved yet is in no history.
sequels as (
    select history, teller, 0 as agreements
    from neighbours
    inner join originals as kept on history = kept.launch
    inner join originals as own on teller = own.launch
    anti join same_losses using (teller)
    where coalesce(
        own.resume_step = kept.reached,
        own.first_step - kept.reached between 1 and coalesce(own.interval, kept.interval)
    ) and kept.closes_file
    qualify count(*) over (partition by teller) = 1
),

candidates as (
    select
        pairs.*,
        kept.source,
        own.first_step,
        own.precedence,
        kept.precedence as history_precedence,
        coalesce(own.resume_step, own.first_step - ceil(coalesce(own.interval, kept.interval, 1))::bigint) as base_step,
        neighbours.teller is not null as near,
        coalesce(own.first_step <= kept.first_step, false) as opens
    from (from same_losses union all by name from sequels) as pairs
    left join neighbours using (history, teller)
    inner join originals as kept on history = kept.launch
    inner join originals as own on teller = own.launch
    where near or agreements > 1
    -- Where the two part, a later process must have gone back to a checkpoint. Otherwise they only share a seed.
    qualify parted_at is null or (near and agreements > 2)
        or max(own.first_step) over (partition by kept.source) between own.first_step + 1 and parted_at
)

select
    * exclude (precedence, history_precedence, near, agreements, parted_at),
    -- A branch's history begins with the lines of its parent, which has a history of its own.
    row_number() over (partition by teller order by agreements desc, near desc, history_precedence) = 1 as is_own,
    row_number() over (partition by history, first_step order by agreements desc, near desc, precedence) = 1 as leads
from candidates
