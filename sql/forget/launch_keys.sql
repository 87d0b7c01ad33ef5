-- Digests by which a launch in `keyed_sources` is known again: in a copy, once grown, or under a reader that takes
-- its numbers differently. They outlive releases, so they use md5 and not DuckDB's own hash.
-- A `weak` key is one that two runs can share. Forgetting a launch keeps its keys that are `stored`.
-- key: none
with first_lines as (
    select
        source, line as progress_line,
        md5(concat_ws(' ', step, logged_at, printf('%.6g', loss), printf('%.6g', tgt_tok_s))) as key,
        logged_at is null and tgt_tok_s is null as weak
    from raw_progress
    semi join (select source, progress_line as line from launches semi join keyed_sources using (source))
        using (source, line)
),

keyed_launches as (
    from launches
    semi join keyed_sources using (source)
    inner join (select source, path, digest from sources) using (source)
    left join first_lines using (source, progress_line)
),

-- Runs with one seed can begin with the same losses. With no clock and no speed to tell them apart, a launch is known
-- by all of its losses, which are the beginning of what it grows into.
histories as (
    select
        launch,
        md5((bit_xor(md5_number(concat_ws(' ', step, printf('%.6g', loss)))) over in_order)::varchar) as key,
        lead(line) over in_order is null as stored
    from (select launch, source, unnest(sections) as section from keyed_launches where weak)
    inner join raw_progress using (source, section)
    window in_order as (partition by launch order by line)
),

opening_keys as (
    select
        launch,
        unnest([
            (key, weak, not weak),  -- Format 1 stored the weak ones too.
            (md5(digest || ' ' || line), false, true),
            (md5(path || ' ' || line || ' ' || started_at), false, true),
            -- The jobs of a sweep can start within one second, and now and then within one millisecond.
            (if(
                process_name is not null or epoch_us(started_at) % 1000000 != 0,
                md5(started_at || concat(' ', process_name, ' ', model_path)), null
            ), true, true),
            (
                if(rows = 0, md5(started_at || ' ' || first_score_step || ' ' || printf('%.6g', first_score)), null),
                true, true
            )
        ]) as entry
    from keyed_launches
)

select launch, entry[1] as key, entry[2] as weak, entry[3] as stored from opening_keys where entry[1] is not null
union all
select launch, key, true, stored from histories
