#nullable enable
using System;

namespace GameTags
{
    /// <summary>Why a call failed. Later releases may add values.</summary>
    public enum GameplayStatus
    {
        /// <summary>It did not.</summary>
        Ok = 0,

        /// <summary>A none or foreign handle, a bad option, or calls out of order.</summary>
        Argument = 1,

        /// <summary>Native memory is exhausted.</summary>
        Memory = 2,

        /// <summary>A documented limit would be passed.</summary>
        Limit = 3,

        /// <summary>The text cannot be a tag.</summary>
        InvalidName = 4,

        /// <summary>The name is valid, but no such tag is registered.</summary>
        UnknownTag = 5,

        /// <summary>Text or data is not in the form that was expected.</summary>
        Syntax = 6,

        /// <summary>The current state does not allow it.</summary>
        Refused = 7,

        /// <summary>A file or folder cannot be read.</summary>
        File = 8,

        /// <summary>Things set each other off without end.</summary>
        Loop = 9,

        /// <summary>Bytes from a peer or a save are short, overlong or out of range.</summary>
        Damaged = 10,

        /// <summary>What was to be written does not fit in the buffer.</summary>
        NoRoom = 11,

        /// <summary>No such key, attribute, curve, effect or component.</summary>
        UnknownName = 12,

        /// <summary>A number is, or would become, infinite or not a number.</summary>
        NotFinite = 13,

        /// <summary>New definitions are in place, but something that was running could not take
        /// them on.</summary>
        AfterChange = 14,
    }

    /// <summary>A failure of the library. The message gives the place, the cause and any
    /// remedy.</summary>
    public sealed class GameplayException : Exception
    {
        internal GameplayException(GameplayStatus status, string message, int line,
            int column) : base(message)
        {
            Status = status;
            Line = line;
            Column = column;
        }

        /// <summary>The kind of failure.</summary>
        public GameplayStatus Status { get; }

        /// <summary>The line of the input, from 1, or 0 if there is none.</summary>
        public int Line { get; }

        /// <summary>The column in characters, from 1, or 0 if there is none.</summary>
        public int Column { get; }
    }
}
