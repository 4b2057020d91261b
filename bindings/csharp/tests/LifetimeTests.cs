using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    sealed class LifetimeTests : Board
    {
        // A map on this grid takes more memory than all else that a test does.
        readonly TileGrid large = new TileGrid(2048, 2048);
        const long LargeBytes = 2048 * 2048;

        static void Disposed(string name, Action use) =>
            Equal(name, Throws<ObjectDisposedException>(use).ObjectName);

        static void UseAfterDispose<T>(T made, Action<T> use) where T : NativeObject
        {
            use(made);
            made.Dispose();
            made.Dispose();
            True(made.IsDisposed);
            Disposed(typeof(T).Name, () => use(made));
        }

        static void Collect()
        {
            for (int i = 0; i < 2; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }

        /// <summary>Also leaves no stale reference on this thread's stack, which Mono would find.</summary>
        static void OnThreads(int count, Action<int> work)
        {
            Exception failure = null;
            List<Thread> threads = Enumerable.Range(0, count).Select(number => new Thread(() =>
            {
                try { work(number); }
                catch (Exception error) { failure = error; }
            })).ToList();
            threads.ForEach(thread => thread.Start());
            threads.ForEach(thread => thread.Join());
            if (failure != null) throw new Exception("on another thread", failure);
        }

        public void UseAfterDisposeThrows()
        {
            UseAfterDispose(Set(), set => set.Any());
            UseAfterDispose(new TileTerrain(grid, 1), terrain => Costs.ByKind(terrain, new byte[1]));
            UseAfterDispose(new Costs(grid), map => map.Export());
            UseAfterDispose(new Sight(grid, oneRule),
                sight => sight.Sees(new TileTerrain(grid, 1), eye, (0, 0)));
            UseAfterDispose(new TilePath(grid), path => piece.Route((1, 1), into: path));
            UseAfterDispose(new Heights(grid), heights => new Costs(grid).FollowHeights(heights, null, null));
            UseAfterDispose(new Heights(grid), heights => new Heights(grid).Copy(heights));
            UseAfterDispose(new Cover(grid),
                cover => reach.Rank(piece, 1, cover: new CoverTerm(cover, 1, null)));
            UseAfterDispose(new Field(grid),
                made => reach.Rank(piece, 1, fields: new[] { new FieldTerm(made, 1) }));
            UseAfterDispose(new Regions(grid).Update(costs), made => piece.Route((1, 1), regions: made));
            UseAfterDispose(new Atlas(grid), atlas => costs.Route((0, 0), (1, 1), atlas: atlas));
            UseAfterDispose(field, made => made.Next((0, 0)));
            UseAfterDispose(reach, made => made.Cost((0, 0)));
            UseAfterDispose(threats, made => made.IsSafe((0, 0)));
            UseAfterDispose(grid, made => new Walls(made));
        }

        public void WhatAPieceNamesMayGoFirst()
        {
            Action<Piece> add = armed => new Threats(grid).Add(armed);
            Func<Weapon, Piece> holding = weapon => new Piece { At = (0, 0), Weapons = new[] { weapon } };
            UseAfterDispose(Set(), set => add(new Piece { At = (0, 0), Guards = set }));
            UseAfterDispose(Set(), set => add(holding(new Weapon(piece.Shape, from: set))));
            UseAfterDispose(new Walls(grid), walls =>
                add(holding(new Weapon(piece.Shape, obstacles: new Obstacles(walls: walls)))));
            UseAfterDispose(new Heights(grid),
                heights => add(holding(new Weapon(piece.Shape, heights: heights, above: 0))));
            UseAfterDispose(new Heights(grid), tops => add(holding(
                new Weapon(piece.Shape, obstacles: new Obstacles(heights: new Heights(grid), tops: tops)))));
            UseAfterDispose(new Cover(grid),
                cover => add(holding(new Weapon(piece.Shape, cover: cover, coverLimit: 0))));
            UseAfterDispose(reach, owner => add(new Piece { At = (0, 0), Blocked = owner.Stops }));
            UseAfterDispose(new Shape(grid, 1, 1), shape => add(new Piece { At = (0, 0), Shape = shape }));
            UseAfterDispose(costs, map => add(piece));
        }

        public void ResultsOutliveTheirInputs()
        {
            var terrain = new TileTerrain(grid, 1);
            piece.Costs = Costs.ByKind(terrain, new byte[] { 1 });
            terrain.Dispose();
            reach.Compute(piece);
            piece.Costs.Dispose();
            grid.Dispose();
            Listed("(0, 0) (1, 0)", reach.PathTo((1, 0)));
            Equal(3, reach.Stops.Copy().Count);
        }

        public void AMapKeepsItsClimbsAndCopiesOutliveTheirSources()
        {
            var heights = new Heights(grid) { [1, 0] = 1 };
            costs.FollowHeights(heights, new byte[] { 4 }, null);
            heights.Dispose();
            threats.Add(piece);
            grid.Dispose();
            Costs map = costs.Copy();
            Threats side = threats.Copy();
            costs.Dispose();
            threats.Dispose();
            Equal(5, map.Step((0, 0), (1, 0)));
            Equal(5, side.Zone.Count);
        }

        public void ABorrowedSetKeepsItsOwner()
        {
            TileMask stops = null;
            OnThreads(1, _ => stops = new Reach(grid).Compute(piece).Stops);
            stops.Dispose();
            Collect();
            Listed("(0, 0) (1, 0) (0, 1)", stops);
            UseAfterDispose(threats, owner => owner.Zone.Contains((0, 0)));
            True(threats.Zone.IsDisposed);
        }

        public void RepairTellsANewMapFromAnOldOneAtItsAddress()
        {
            for (byte cost = 1; cost < 50; cost++)
            {
                using (var map = new Costs(grid, Enumerable.Repeat(cost, 15).ToArray()))
                    Equal(6 * cost, field.Compute(map, (0, 0), repair: true)[4, 2]);
            }
        }

        public void DisposeFreesAtOnce()
        {
            var map = new Costs(large);
            Collect();
            long before = Heap.Bytes;
            map.Dispose();
            True(before - Heap.Bytes > LargeBytes);
        }

        public void ForgottenObjectsAreFinalised()
        {
            var maps = new List<Costs>();
            OnThreads(1, _ => maps.AddRange(Enumerable.Range(0, 4).Select(i => new Costs(large))));
            Collect();
            long before = Heap.Bytes;
            maps.Clear();
            Collect();
            True(before - Heap.Bytes > 3 * LargeBytes);
        }

        public void AThreadsMemoryGoesWithIt()
        {
            TileMask all = new TileMask(new TileGrid(1024, 512)).Invert();
            Collect();
            long before = Heap.Bytes;
            OnThreads(8, _ => Equal(LargeBytes, 8 * all.ToList().Count));
            // The runtime lets go of a thread's statics a little after Join returns.
            True(SpinWait.SpinUntil(() =>
            {
                Collect();
                return Heap.Bytes - before < 6 * LargeBytes;
            }, 10000));
            GC.KeepAlive(all);
        }

        public void DisposeOnAnotherThreadWaitsForTheCall() =>
            LoseAMapMidCall(map => OnThreads(1, _ => map.Dispose()));

        public void DisposeFromWithinACallWaitsForIt() =>
            LoseAMapMidCall(map => map.Dispose());

        /// <summary>The map goes after its address has been written down for C, and before C runs.</summary>
        void LoseAMapMidCall(Action<Costs> lose)
        {
            var side = new Threats(large);
            var sword = new Shape(large, 1, 1);
            var walker = new Piece { At = (0, 0), Budget = 2, Costs = new Costs(large), Shape = sword };
            Collect();
            long before = Heap.Bytes;
            side.Add(new Interrupted(walker, () =>
            {
                lose(walker.Costs);
                Equal(0, side.Count);
                True(before - Heap.Bytes < LargeBytes / 2, "freed under the call");
            }));
            True(before - Heap.Bytes > LargeBytes / 2, "not freed after the call");
            Equal(10, side.Zone.Count);
        }

        public void ReadersRaceWithDispose()
        {
            var wide = new TileGrid(48, 48);
            var shared = new Piece { At = (0, 0), Budget = 99, Costs = new Costs(wide) };
            int answers = 0;
            OnThreads(3, number =>
            {
                var own = new Reach(wide);
                while (Volatile.Read(ref answers) < 2000)
                {
                    if (number == 0) Renew(shared);
                    else if (TryCompute(own, shared)) Interlocked.Increment(ref answers);
                }
            });
        }

        public void AMapIsNotDestroyedDuringAnEditOfItsTerrain()
        {
            var terrain = new TileTerrain(large, 2);
            byte[] table = { 1, 9 }, kinds = Enumerable.Repeat((byte)1, (int)LargeBytes).ToArray();
            Costs kept = Costs.ByKind(terrain, table);
            LoseMapsMidEdit(() => Costs.ByKind(terrain, table), () => terrain.Import(kinds));
            Equal(9, kept[2047, 2047]);
        }

        public void AMapIsNotDestroyedDuringAnEditOfItsHeights()
        {
            var wide = new TileGrid(512, 512);
            var terrain = new TileTerrain(wide, 1);
            var heights = new Heights(wide);
            byte[] table = { 1 }, slope = Enumerable.Range(0, 512 * 512).Select(i => (byte)i).ToArray();
            Costs kept = new Costs(wide).FollowHeights(heights, table, table);
            LoseMapsMidEdit(() => Costs.ByKind(terrain, table).FollowHeights(heights, table, table),
                () => heights.Import(slope));
            Equal(2, kept.Step((0, 0), (1, 0)));
        }

        /// <summary>Shared heights join every thread's terrain to one lock, while all are in use.</summary>
        public void ThreadsMakeAndDropMapsOnSharedHeights()
        {
            var heights = new Heights(grid) { [1, 0] = 1 };
            byte[] table = { 1, 2 };
            OnThreads(3, _ =>
            {
                for (int i = 0; i < 300; i++)
                {
                    var terrain = new TileTerrain(grid, 2);
                    using (Costs map = Costs.ByKind(terrain, table).FollowHeights(heights, table, table))
                    {
                        terrain[1, 0] = 1;
                        Equal(3, map.Step((0, 0), (1, 0)));
                    }
                }
            });
        }

        /// <summary>One thread's call holds back the freeing of a map until another is editing it.</summary>
        void LoseMapsMidEdit(Func<Costs> make, ThreadStart edit)
        {
            for (int delay = 0; delay < 40; delay += 5)
            {
                Costs lost = make();
                var editor = new Thread(edit);
                new Threats(grid).Add(new Interrupted(piece, () =>
                {
                    lost.Dispose();
                    editor.Start();
                    Thread.Sleep(delay);
                }));
                editor.Join();
            }
        }

        static void Renew(Piece shared)
        {
            Costs old = shared.Costs;
            shared.Costs = new Costs(old.Grid);
            old.Dispose();
        }

        static bool TryCompute(Reach own, Piece shared)
        {
            try
            {
                Equal(94, own.Compute(shared).Cost((47, 47)));
                return true;
            }
            catch (ObjectDisposedException)
            {
                return false;
            }
        }

        /// <summary>Two pieces, with something that happens when the second is asked for.</summary>
        sealed class Interrupted : IReadOnlyList<Piece>
        {
            readonly Piece first;
            readonly Action between;

            public Interrupted(Piece first, Action between)
            {
                this.first = first;
                this.between = between;
            }

            public int Count => 2;

            public Piece this[int index]
            {
                get
                {
                    if (index == 0) return first;
                    between();
                    return new Piece { At = (0, 0), Id = 1 };
                }
            }

            public IEnumerator<Piece> GetEnumerator() => throw new NotSupportedException();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }

        /// <summary>glibc's count of the memory that malloc has given out.</summary>
        [StructLayout(LayoutKind.Explicit, Size = 80)]
        struct Heap
        {
            [FieldOffset(32)] public long Mapped;
            [FieldOffset(56)] public long InArenas;

            public static long Bytes
            {
                get
                {
                    Heap heap = mallinfo2();
                    return heap.Mapped + heap.InArenas;
                }
            }

            [DllImport("libc.so.6")]
            static extern Heap mallinfo2();
        }
    }
}
