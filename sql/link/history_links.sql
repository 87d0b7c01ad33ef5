-- The launches of a trainer that keeps a history, each with another launch of the same process.
-- key: launch
-- needs: located_launches semi join (from toolkits where history_path != '') using (toolkit)
-- columns: launch bigint, parent bigint
with originals as materialized (
    select
        located_launches.*,
        row_number() over (order by is_history, tensorboard, precedence) as rank
    from located_launches
    inner join copies using (launch)
    inner join (select toolkit from toolkits where history_path != '') using (toolkit)
    where launch = original
),

by_losses as materialized (
    select history as launch, teller as parent from history_segments where opens and history != teller
),

-- A process that is too short to log a loss is known by its first validation.
by_first_score as (
    select launch, first(launch) over alike as parent
    from originals
    where first_score is not null and isfinite(first_score)
    window alike as (partition by first_score_step, first_score order by rank)
    qualify launch != parent and least(rows, first(rows) over alike) = 0
        and (is_history, tensorboard) != first((is_history, tensorboard)) over alike
),

-- Stderr has the progress bar and the traceback, but no loss. It goes with the one process nearby that got as far.
by_last_bar as (
    select own.launch, arg_min(other.launch, other.rank) as parent
    from (
        select *, unnest([folder, folder_of(folder), model, folder || '/' || model]) as place
        from (
            select launch, shown_step, folder_of(path) as folder, model_of(model_path) as model
            from launches
            inner join sources using (source)
            where rows = 0 and scores = 0 and shown_step is not null
                and launch not in (select launch from copies where launch != original)
        )
    ) as own
    inner join (select *, unnest([folder, folder_of(folder)]) as place from originals where rows > 0) as other
        using (place)
    where may_be_same_model(own.model, other.model) and (other.tensorboard or other.is_history)
        and own.shown_step - other.reached between 0 and if(other.is_history and other.ended is null, other.reached, 0)
            + coalesce(other.interval, 0)
    group by own.launch
    having count(distinct other.folder) = 1
)

from by_losses
union all from by_first_score anti join by_losses using (launch)
union all from by_last_bar
