-- The $limit open incidents with the most at stake. `total` counts them all.
select *, count(*) over () as total from open_incidents order by rank limit $limit
